"""Making up the fields of any command from its schema."""

from app.engine.model.campaign import rule_sets
from app.engine.model.stat import stats_of

# The kinds of entity whose keys a field of this name is likely to want.
KINDS = {
    **dict.fromkeys(
        ("actor", "target", "character", "characters", "toward", "away", "to", "foes"), "character"
    ),
    **dict.fromkeys(("cards", "weapon", "equip", "pack", "ability", "components"), "card"),
}


class Inventor:
    """Values that fit a JSON schema and, more often than not, name something in the world."""

    def __init__(self, world, random, schema):
        self.world, self.random, self.definitions = world, random, schema.get("$defs", {})

    def value(self, schema, name, depth=0):
        random = self.random
        if "$ref" in schema:
            return self.value(self.definitions[schema["$ref"].rsplit("/", 1)[1]], name, depth + 1)
        if options := schema.get("anyOf") or schema.get("oneOf"):
            return self.value(random.choice(options), name, depth)
        if "enum" in schema or "const" in schema:
            return random.choice(schema.get("enum") or [schema["const"]])
        match schema.get("type"):
            case "integer" | "number":
                return random.choice(
                    [0, 1, 1, 2, 3, 8, 12, schema.get("minimum", -1), schema.get("maximum", 99)]
                )
            case "boolean":
                return random.random() < 0.5
            case "string":
                return self.word(name)
            case "array":
                parts = schema.get("prefixItems") or [schema.get("items", {})] * random.randint(
                    0, 3 if depth < 3 else 0
                )
                return [self.value(part, name, depth + 1) for part in parts]
            case "object":
                return self.fields(schema, name, depth)
        return None

    def fields(self, schema, name="", depth=0):
        if "properties" not in schema:
            each = next(
                iter(schema.get("patternProperties", {}).values()), schema.get("additionalProperties")
            )
            return {self.word(name): self.value(each, name, depth + 1)} if isinstance(each, dict) else {}
        return {
            field: self.value(part, field, depth)
            for field, part in schema["properties"].items()
            if field in schema.get("required", ())
            or (field not in ("expect", "overwrite", "dice") and self.random.random() < 0.4)
        }

    def word(self, name):
        keys = sorted(self.world.by_key(KINDS.get(name, name.removesuffix("s"))))
        if name == "actor" and (fight := self.world.lookup("fight", "")) and fight.turn:
            keys += [fight.turn] * 2 * len(keys)
        if name == "name":
            keys = [field for rules in rule_sets(self.world) for field in type(rules).model_fields]
            keys += ["hp", *stats_of(self.world)]
        if keys and self.random.random() < 0.9:
            return self.random.choice(keys)
        anything = self.random.choice(self.world.entities()).key
        return self.random.choice([anything, "en", "1d6", "hp", *stats_of(self.world)][:12])
