"""What keeps the process going: timers, threads, priority, health and the log."""
