"""A later release may show more than an earlier one did, and nothing differently."""


def differences(before, after, *, but=(), path=""):
    """Where a value of the JSON `before` is gone or has changed, except under the keys `but`."""
    if isinstance(before, dict) and isinstance(after, dict):
        parts = [(key, before[key], after.get(key, "(gone)")) for key in before if key not in but]
    elif isinstance(before, list) and isinstance(after, list) and len(before) == len(after):
        parts = zip(range(len(before)), before, after, strict=True)
    else:
        return [] if before == after else [f"{path}: {before!r} became {after!r}"]
    return [
        found
        for key, old, new in parts
        for found in differences(old, new, but=but, path=f"{path} {key}")
    ]
