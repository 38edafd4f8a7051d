"""The term's record of an assignment: every attempt, the teacher's decisions, and the grades."""
