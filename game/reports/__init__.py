"""What teachers see of play: the class and pupil reports, and the live and projector pages."""
