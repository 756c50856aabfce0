import numpy as np
import pytest

from oracle_desktop.speech.features import log_mel
from tests.speech.voices import noise, silence, tone


def test_there_is_a_frame_of_128_standardised_bands_every_10_ms():
    features = log_mel(noise(1.234))
    assert features.shape == (123, 128) and features.dtype == np.float32
    assert np.allclose(features.mean(axis=0), 0, atol=1e-3)
    assert np.allclose(features.std(axis=0, ddof=1), 1, atol=1e-3)


# On Slaney's scale 8 kHz is 45.25 mels, and band b peaks at (b + 1) / 129 of that.
@pytest.mark.parametrize(("hertz", "band"), [(500, 20.4), (1000, 41.8), (4000, 99.3)])
def test_a_tone_shows_in_its_own_band_and_at_its_own_time(hertz, band):
    fading = tone(1, hertz) * np.hanning(16_000) ** 0.2
    sound = noise(3, 0.05) + np.concatenate([silence(1), fading, silence(1)])
    features = log_mel(sound)
    raised = np.flatnonzero(features[110:190].mean(axis=0) > 1)
    assert raised.mean() == pytest.approx(band, abs=1) and len(raised) < 10
    assert np.flatnonzero(features[:, round(band)] > 0.7).mean() == pytest.approx(150, abs=3)


def test_loudness_does_not_matter():
    assert np.abs(log_mel(noise(1, 0.5)) - log_mel(noise(1, 0.1))).mean() < 0.01


def test_silence_gives_numbers():
    assert np.isfinite(log_mel(silence(0.2))).all()
