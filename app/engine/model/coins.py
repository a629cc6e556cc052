"""M1, M2: a purse is three counts of coins. Sums and prices are in copper."""

from typing import Annotated, Literal, get_args

from pydantic import Field

from app.engine.kernel.values import Count, Value
from app.engine.model.campaign import RuleSet

Coin = Literal["gold", "silver", "copper"]
COINS: tuple[Coin, ...] = get_args(Coin)


class Coins(Value):
    gold: Count = 0
    silver: Count = 0
    copper: Count = 0

    def __bool__(self) -> bool:
        return any(self.counts().values())

    def counts(self) -> dict[Coin, int]:
        return {"gold": self.gold, "silver": self.silver, "copper": self.copper}


Rate = Annotated[int, Field(strict=True, ge=2, le=1000)]


class CoinRules(RuleSet):
    entity = "coin_rules"

    copper_per_silver: Rate
    silver_per_gold: Rate
    copper_grams: Count
    silver_grams: Count
    gold_grams: Count
