"""Carry out each kind of task, in its job's process. Each returns the job's conclusion."""
