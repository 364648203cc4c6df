"""Campaigns, their settings and their homebrew."""
