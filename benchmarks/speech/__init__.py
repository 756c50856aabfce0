"""The accuracy, speed and delay of dictation."""
