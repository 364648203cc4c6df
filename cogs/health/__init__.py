"""Damage, healing, conditions and rest."""
