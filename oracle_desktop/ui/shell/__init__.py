"""The main window: its menus, status bar and offers."""
