"""M1, M2: a purse is three counts of coins. Sums and prices are in copper."""

from typing import Literal, get_args

from app.engine.kernel.values import Count, Value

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
