"""How anything is sent: replies, buttons, forms and options."""
