"""Reading the tables that teachers bring, and writing the ones they take away."""
