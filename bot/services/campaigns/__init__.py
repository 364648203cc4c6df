"""Campaigns, their settings and their files."""
