"""Burning and spending XP."""
