"""The teacher's ways to run a submission: isolated where the system allows, and always metered."""
