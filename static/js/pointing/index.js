// Pointing at a map without playing on it: pings, the ruler and a suggested route.

export const withPointing = (_stage, play) => play;
