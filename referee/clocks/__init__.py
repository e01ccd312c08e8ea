"""What happens as time passes: deadlines that run out, absences and outages."""
