"""The general, who gives formations tasks and places, and nothing else."""
