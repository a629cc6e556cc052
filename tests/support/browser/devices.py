"""The screens that browser tests use."""

DESKTOP = {"viewport": {"width": 1440, "height": 900}}
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
# Chromium draws without a GPU here, so motion and pixels are costly.
STILL = {"reduced_motion": "reduce", "device_scale_factor": 0.5}
PATIENCE_MS = 20_000
