"""M1, M2: what coins are worth and weigh, and paying with them."""

from typing import NamedTuple

from app.engine.kernel.refusal import Refusal
from app.engine.kernel.values import LARGEST, Json
from app.engine.kernel.world import State
from app.engine.model.coins import COINS, Coin, CoinRules, Coins


def rates(state: State) -> dict[Coin, int]:
    """Each coin in copper, the largest first."""
    rules = state.get(CoinRules)
    silver = rules.copper_per_silver
    return {"gold": rules.silver_per_gold * silver, "silver": silver, "copper": 1}


def worth(state: State, coins: Coins) -> int:
    return sum(coins.counts()[coin] * rate for coin, rate in rates(state).items())


def grams(state: State, coins: Coins) -> int:
    rules = state.get(CoinRules)
    return (
        coins.gold * rules.gold_grams + coins.silver * rules.silver_grams + coins.copper * rules.copper_grams
    )


def fewest_coins(state: State, copper: int) -> Coins:
    counts: Json = {}
    for coin, rate in rates(state).items():
        counts[coin], copper = divmod(copper, rate)
    return Coins().but(**counts)


def plus(purse: Coins, coins: Coins) -> Coins:
    """Coin for coin: nothing is merged unasked."""
    if not coins:
        return purse
    counts: Json = {coin: count + getattr(coins, coin) for coin, count in purse.counts().items()}
    if max(counts.values()) > LARGEST:
        raise Refusal("too_much", most=LARGEST)
    return Coins(**counts)


def minus(purse: Coins, coins: Coins) -> Coins:
    counts: Json = {coin: count - coins.counts()[coin] for coin, count in purse.counts().items()}
    if min(counts.values()) < 0:
        raise Refusal("too_few_coins")
    return Coins(**counts)


class Payment(NamedTuple):
    handed: Coins
    change: Coins

    def out_of(self, purse: Coins) -> Coins:
        return plus(minus(purse, self.handed), self.change)


def payment(state: State, purse: Coins, price: int) -> Payment:
    """The exact sum if the purse can make it. If not, the smallest coin that covers the rest is broken."""
    if (short := price - worth(state, purse)) > 0:
        raise Refusal("too_little_money", short=short)
    held, owed = purse.counts(), price
    handed: Json = {}
    for coin, rate in rates(state).items():
        handed[coin] = min(held[coin], owed // rate)
        owed -= handed[coin] * rate
    if owed:
        broken = next(coin for coin in reversed(COINS) if handed[coin] < held[coin])
        handed = {coin: handed[coin] for coin in COINS[: COINS.index(broken)]} | {broken: handed[broken] + 1}
    coins = Coins(**handed)
    return Payment(coins, fewest_coins(state, worth(state, coins) - price))
