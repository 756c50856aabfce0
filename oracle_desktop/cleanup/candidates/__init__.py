"""The first stage: what each word may have been."""
