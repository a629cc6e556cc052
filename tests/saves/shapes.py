"""The fields of everything that is stored, and whether today's models still accept what older ones wrote."""

from app.systems import SYSTEMS

LOWER_BOUNDS = ("minimum", "exclusiveMinimum", "minLength", "minItems", "minProperties")
UPPER_BOUNDS = ("maximum", "exclusiveMaximum", "maxLength", "maxItems", "maxProperties")
NAMED_PARTS = ("properties", "$defs")


def shapes():
    """The JSON schema of each system's entities, steps and events."""
    entities = {
        f"{key} {kind}": model
        for key, system in SYSTEMS.items()
        for kind, model in system.registry.entities.items()
    }
    steps = {
        f"step {name}": model for system in SYSTEMS.values() for name, model in system.registry.steps.items()
    }
    events = {
        f"{key} event {name}": model
        for key, system in SYSTEMS.items()
        for name, model in system.registry.events.items()
    }
    models = {**entities, **steps, **events}
    return {name: _without_prose(models[name].model_json_schema()) for name in sorted(models)}


def _without_prose(schema, is_names=False):
    if isinstance(schema, list):
        return [_without_prose(part) for part in schema]
    if not isinstance(schema, dict):
        return schema
    return {
        key: _without_prose(part, not is_names and key in NAMED_PARTS)
        for key, part in schema.items()
        if is_names or key not in ("title", "description", "default", "discriminator")
    }


def breaks(old_shapes, new_shapes):
    """A line for each way in which data of the old shapes may no longer load."""
    return [
        fault
        for name, old in old_shapes.items()
        for fault in (
            _Comparison(old, new_shapes[name]).faults(old, new_shapes[name], name)
            if name in new_shapes
            else [f"{name} is gone"]
        )
    ]


def _branches(schema):
    return schema.get("anyOf") or schema.get("oneOf")


def _choices(schema):
    return schema.get("enum") or ([schema["const"]] if "const" in schema else None)


class _Comparison:
    def __init__(self, old, new):
        self.definitions = old.get("$defs", {}), new.get("$defs", {})

    def faults(self, old, new, path, seen=()):
        references = old.get("$ref"), new.get("$ref")
        if any(references):
            # A model that holds itself is compared once.
            if all(references) and references in seen:
                return []
            old, new = (
                known[reference.rpartition("/")[2]] if reference else schema
                for schema, reference, known in zip((old, new), references, self.definitions, strict=True)
            )
            return self.faults(old, new, path, (*seen, references))
        if _branches(old):
            return [fault for branch in _branches(old) for fault in self.faults(branch, new, path, seen)]
        if _branches(new):
            return min((self.faults(old, branch, path, seen) for branch in _branches(new)), key=len)
        if new.get("type") not in (None, old.get("type")):
            return [f"{path} has another type"]
        found = [f"{path} {fault}" for fault in _own_faults(old, new)]
        for name, part in _parts(old).items():
            if (now := _parts(new).get(name)) is not None:
                found += self.faults(part, now, f"{path}.{name}", seen)
        return found


def _parts(schema):
    inner = {key: schema.get(key) for key in ("items", "additionalProperties", "propertyNames")}
    parts = {
        **inner,
        **dict(enumerate(schema.get("prefixItems", ()))),
        **schema.get("patternProperties", {}),
        **schema.get("properties", {}),
    }
    return {name: part for name, part in parts.items() if isinstance(part, dict)}


def _own_faults(old, new):
    before, now = old.get("properties", {}), new.get("properties", {})
    yield from (f"has lost the field {name}" for name in before if name not in now)
    # An event leaves out the fields that it was not given, and any row lacks those that were added later.
    required = old.get("required", ())
    yield from (f"has no default for {name}" for name in new.get("required", ()) if name not in required)
    if _choices(new) and not (_choices(old) and all(choice in _choices(new) for choice in _choices(old))):
        yield "allows fewer values"
    if new.get("pattern") not in (None, old.get("pattern")):
        yield "has another pattern"
    for bounds, sign in ((LOWER_BOUNDS, 1), (UPPER_BOUNDS, -1)):
        for bound in bounds:
            if bound in new and (bound not in old or sign * new[bound] > sign * old[bound]):
                yield f"has a tighter {bound}"
