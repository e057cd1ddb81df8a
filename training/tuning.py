"""Teaches trained card models some more, at a small part of the cost of training them from nothing.

The reader and the pip net learn, in rounds of fresh scenes. The finder stays as it is and only proposes, so that the
reader meets its real mistakes. Two things keep what they knew from being forgotten: the scenes are the generator's
whole mix, and the models that are written are a mean of the starting weights and those of the last rounds.
"""

import argparse
import copy
import shutil
import time
from collections import defaultdict
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor, nn

from stakelight.base.errors import StakelightError
from stakelight.vision.cards.nets import Pose, upright
from training import drills, finding, nets, pips, reading
from training.ink import RandomSource
from training.material import Material
from training.pool import Batch
from training.scenes import Label, scene

SCENES_PER_ROUND, SHEETS_PER_ROUND = 1500, 300
STEPS_PER_ROUND = 150
CARD_HEIGHTS_PX = (75, 420)
"""Smaller cards have few indices that the reader could learn from."""
TRUE_CROPS, FOUND_CROPS, FALSE_CROPS = 164, 36, 56
"""In a step: true indices shaken about, indices as the finder placed them, and the finder's false marks."""
MIDDLES = 40
GUESSES_PER_SCENE = 8
LEARNING_RATE = 0.0015
PIP_LEARNING_RATE = 0.0006
WARM_UP_STEPS = 60
AVERAGED_ROUNDS = 6
STARTING_SHARE = 0.3
"""The models that are written have this share of the starting weights, and the rest from the last rounds evenly."""

Optimisers = list[tuple[torch.optim.Optimizer, float]]
"""Each with its highest learning rate."""


class SceneSet:
    """Fresh scenes with the finder's guesses at them, from which batches are cut."""

    def __init__(self, material: Material, finder: nn.Module, first_seed: int) -> None:
        scenes, sheets = SCENES_PER_ROUND, SHEETS_PER_ROUND
        seeds = range(first_seed, first_seed + scenes + sheets)
        self._scenes = [scene(material, seed, CARD_HEIGHTS_PX) for seed in seeds[:scenes]]
        self._scenes += [drills.sheet(material, seed) for seed in seeds[scenes:]]
        self._indices = torch.from_numpy(np.stack([one.indices for one in self._scenes]))
        self._guesses = torch.cat([self._guess(finder, at) for at in range(0, len(seeds), 20)])
        size, seen = self._indices[..., Label.SIZE], self._indices[..., Label.SEEN]
        # The corners of one scene are much alike, so a scene with many is not worth that many times more.
        self._true_weights = ((size >= reading.LEGIBLE) & (seen >= 0.5)).sum(1).sqrt()
        right, heat = reading.at_an_index(self._guesses, self._indices), self._guesses[..., -1]
        self._found_weights = (heat * right * (self._guesses[..., 4] >= reading.LEGIBLE * 0.8)).flatten()
        right[scenes:] = True  # a piece on a sheet can hold a second index, which has no label and is no mistake
        self._false_weights = (heat.square() * ~right).flatten()
        rng = RandomSource(first_seed)
        squares, suits = zip(*(pair for one in self._scenes for pair in pips.middles(one, rng)), strict=True)
        self._squares, self._suits = torch.from_numpy(np.stack(squares)), torch.tensor(suits)

    def _guess(self, finder: nn.Module, first: int) -> Tensor:
        pixels = torch.from_numpy(np.stack([one.pixels for one in self._scenes[first : first + 20]]))
        batch = Batch(pixels.permute(0, 3, 1, 2).float(), torch.empty(0), torch.empty(0))
        patches = finding.finder_input(batch)
        with torch.no_grad():
            found = finder(patches)
        return finding.guesses(found, GUESSES_PER_SCENE)

    def corners(self) -> tuple[Tensor, Tensor, Tensor]:
        """The reader's input, the pose of each crop, and the true indices of its scene."""
        true = self._true_weights.multinomial(TRUE_CROPS, replacement=True)
        found = self._found_weights.multinomial(FOUND_CROPS, replacement=True)
        guessed = torch.cat([found, self._false_weights.multinomial(FALSE_CROPS, replacement=True)])
        proposals = reading.nudged(self._guesses.flatten(0, 1)[guessed, :5])
        poses = torch.cat([reading.shaken(self._indices[true]), proposals])
        numbers = torch.cat([true, guessed // GUESSES_PER_SCENE])
        crops = [
            upright(self._scenes[number].pixels, Pose(complex(x, y), complex(-up_y, up_x) * size, 0, 0))
            for number, (x, y, up_x, up_y, size) in zip(numbers.tolist(), poses.tolist(), strict=True)
        ]
        pixels = torch.from_numpy(np.stack(crops)).permute(0, 3, 1, 2).contiguous().float()
        return reading.reader_input(pixels), poses, self._indices[numbers]

    def middles(self, count: int) -> tuple[Tensor, Tensor]:
        """The pip net's input, and the true suits."""
        picks = torch.randint(len(self._suits), (count,))
        return pips.pip_input(self._squares[picks]), self._suits[picks]


def _step(reader: nn.Module, pip_net: nn.Module, scenes: SceneSet) -> dict[str, Tensor]:
    """Work out one step's gradients, and return its losses and scores."""
    (crops, poses, indices), (squares, suits) = scenes.corners(), scenes.middles(MIDDLES)
    read, named = reader(crops), pip_net(squares)
    losses, scores = reading.reader_loss(read.flatten(1), poses, indices)
    losses["pips"] = pips.pip_loss(named, suits)
    torch.stack(list(losses.values())).sum().backward()
    return losses | scores


def _optimisers(net: nn.Module, rate: float) -> Optimisers:
    matrices, others = ([part for part in net.parameters() if (part.ndim == 2) == wanted] for wanted in (True, False))
    return [
        (torch.optim.Muon(matrices, weight_decay=0.03, adjust_lr_fn="match_rms_adamw"), rate),
        (torch.optim.AdamW(others, weight_decay=0, fused=True), rate / 2),
    ]


def _learn(learners: nn.ModuleDict, optimisers: Optimisers, scenes: SceneSet, steps: range, last_step: int) -> str:
    """Take a round's steps, and return their mean losses and scores to print."""
    totals: dict[str, float] = defaultdict(float)
    for step in steps:
        for name, value in _step(learners["reader"], learners["pips"], scenes).items():
            totals[name] += value.item() / len(steps)
        for optimiser, rate in optimisers:
            optimiser.param_groups[0]["lr"] = rate * min((step + 1) / WARM_UP_STEPS, 1 - step / last_step)
            optimiser.step()
            optimiser.zero_grad()
    return ", ".join(f"{name} {value:.3f}" for name, value in totals.items())


def _loaded(models: Path) -> nn.ModuleDict:
    loaded = nn.ModuleDict({"finder": nets.FinderNet(), "reader": nets.ReaderNet(), "pips": nets.PipNet()})
    for name, net in loaded.items():
        nets.load(net, models / f"{name}.onnx")
    return loaded


def _export(start: nn.ModuleDict, checkpoints: list[Path], out: Path) -> None:
    """Write a weighted mean of the starting models and the checkpoints."""
    rounds = [torch.load(path)[1:3] for path in checkpoints]
    shares = [STARTING_SHARE, *[(1 - STARTING_SHARE) / len(rounds)] * len(rounds)]
    for name, states in zip(("reader", "pips"), zip(*rounds, strict=True), strict=True):
        versions = [start[name]]
        for state in states:
            versions.append(copy.deepcopy(start[name]))
            versions[-1].load_state_dict(state)
        nets.export(nets.averaged(versions, shares), out / f"{name}.onnx")


def train(material: Material, options: argparse.Namespace) -> None:
    torch.set_num_threads(1)
    cv2.setNumThreads(0)
    if options.out.resolve() == options.continue_from.resolve():
        raise StakelightError("The models to continue from are needed again to resume. Name another folder for --out.")
    start = _loaded(options.continue_from)
    learners = copy.deepcopy(start)
    reader, pip_net = learners["reader"], learners["pips"]
    optimisers = _optimisers(reader, LEARNING_RATE) + _optimisers(pip_net, PIP_LEARNING_RATE)
    owners: list[nn.Module | torch.optim.Optimizer] = [reader, pip_net, *(optimiser for optimiser, _ in optimisers)]
    last = options.rounds
    checkpoints = [options.work / f"seed-{options.seed}-rounds-{options.rounds}-after-{n + 1}.pt" for n in range(last)]
    done = max((number for number, path in enumerate(checkpoints, 1) if path.exists()), default=0)
    if done:
        for owner, state in zip(owners, torch.load(checkpoints[done - 1])[1:], strict=True):
            owner.load_state_dict(state)
        reader.train()
        pip_net.train()
        print(f"Resuming from {checkpoints[done - 1]}")
    started = time.monotonic()
    while done < last:
        torch.manual_seed((options.seed << 32) + done)
        first_seed = (options.seed << 32) + done * (SCENES_PER_ROUND + SHEETS_PER_ROUND)
        scenes = SceneSet(material, start["finder"], first_seed)
        if done == 0:
            nets.calibrate(reader, torch.cat([scenes.corners()[0] for _ in range(4)]))
            nets.calibrate(pip_net, scenes.middles(512)[0])
        steps = range(done * STEPS_PER_ROUND, (done + 1) * STEPS_PER_ROUND)
        figures = _learn(learners, optimisers, scenes, steps, options.rounds * STEPS_PER_ROUND)
        torch.save([done + 1, *(owner.state_dict() for owner in owners)], checkpoints[done].with_suffix(".new"))
        checkpoints[done].with_suffix(".new").replace(checkpoints[done])
        done += 1
        print(f"round {done}/{options.rounds}, {time.process_time():.0f} CPU s: {figures}", flush=True)
        if done < last and time.monotonic() - started > options.minutes * 60:
            print(f"Stopped after round {done}. Run the same command to go on.")
            break
    _export(start, checkpoints[:done][-AVERAGED_ROUNDS:], options.out)
    shutil.copy(options.continue_from / "finder.onnx", options.out)
