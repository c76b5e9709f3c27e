import numpy as np
import pytest

from skipbo._bots.evaluation.network import load_network
from training import train


@pytest.fixture(autouse=True)
def tiny_generations(monkeypatch):
    monkeypatch.setattr(train, "SAMPLES_PER_SHARD", 150)
    monkeypatch.setattr(train, "CHECKPOINT_EVERY", 2)


def run(folder, *more):
    train.train(train.parse_options(["--folder", str(folder), "--generations", "4", *more]))
    return load_network(folder / "weights.npz")


def test_a_run_repeats_from_its_seed_on_any_cores_and_through_an_interruption(tmp_path, monkeypatch, capsys):
    whole = run(tmp_path / "whole", "--jobs", "2")
    assert "generation 4/4" in capsys.readouterr().out
    assert whole.output_bias.any()  # it starts at zero

    save = train.save_run

    def save_and_stop(*args):
        save(*args)
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(train, "save_run", save_and_stop)
        run(tmp_path / "resumed", "--jobs", "1")
    resumed = run(tmp_path / "resumed", "--jobs", "1")
    assert all(map(np.array_equal, whole, resumed))
    assert not np.array_equal(whole.embedding, run(tmp_path / "other", "--seed", "2").embedding)
