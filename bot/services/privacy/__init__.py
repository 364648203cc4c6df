"""A member's own data, and how long anything is kept."""
