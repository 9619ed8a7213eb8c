"""What the load benchmarks share: sample schools, simulated pupils and the floor."""
