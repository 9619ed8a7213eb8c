"""Simulated pupils, and the fairness targets that they measure on the real rules."""
