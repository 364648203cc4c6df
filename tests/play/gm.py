"""Short ways through what only a GM does."""

import json


def overrule(gm, character, field, value):
    return gm.run("gm set", character=character, field=field, value=str(value))


async def campaign(gm, **options):
    """The campaign's file, read."""
    files = (await gm.run("campaign export", **options)).files
    # A hand that is drawn again meanwhile has a picture.
    (data,) = (data for name, data in files.items() if not name.endswith(".png"))
    return json.loads(data)


def bring_in(gm, document, **options):
    return gm.run("campaign import", file=("campaign.json", json.dumps(document).encode()), **options)


def far_gm(server):
    """The GM of a new server."""
    return server.neighbour().join("Zed", gm=True)
