"""What a rule system is made of, and the loop that plays one."""
