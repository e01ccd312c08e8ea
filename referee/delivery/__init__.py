"""What is stored about delivery: the jobs that are owed, and the messages that were sent."""
