"""Tabs, and the documents in them: opening, saving, drafts and printing."""
