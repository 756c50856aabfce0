"""Writing by pointer alone: an on-screen keyboard, and clicks made by resting the pointer."""
