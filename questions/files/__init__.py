"""Question files: the formats that teachers bring, and the export."""
