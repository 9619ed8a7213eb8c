"""Class lists: recognising them, planning what they change, and applying the plan."""
