"""Plays one step's work on Ray, and prints the state of its units whenever that changes."""

import json
import os
import sys
import time

import ray
from ray.autoscaler.sdk import request_resources
from ray.util.placement_group import placement_group, remove_placement_group

plan = json.loads(sys.argv[1])
count = plan["count"]
last = None


def report(running, finished, lost, starts=0, lost_seconds=0):
    global last
    state = (count - running - finished - lost, running, finished, lost, starts, lost_seconds)
    if state != last:
        print("raysim: waiting=%d running=%d finished=%d lost=%d starts=%d seconds=%.1f" % state, flush=True)
    last = state
    time.sleep(0.25)


def seconds(index):
    """A unit's duration. With none, it lasts until the job is stopped."""
    drawn = plan.get("seconds")
    return drawn[index % len(drawn)] if drawn else float("inf")


def hold(duration):
    end = time.monotonic() + duration
    while time.monotonic() < end:
        time.sleep(max(0, min(60, end - time.monotonic())))


def options():
    custom = dict(plan.get("resources") or {})
    built_in = {"CPU": "num_cpus", "GPU": "num_gpus", "memory": "memory"}
    chosen = {option: custom.pop(name) for name, option in built_in.items() if name in custom}
    if custom:
        chosen["resources"] = custom
    if plan.get("selector"):
        chosen["label_selector"] = plan["selector"]
    return dict(chosen, scheduling_strategy=plan.get("strategy") or "DEFAULT")


@ray.remote(num_cpus=0)
class Roll:
    """Knows which units have started."""

    def __init__(self):
        self.started = set()

    def add(self, index):
        self.started.add(index)

    def size(self):
        return len(self.started)


def unit(roll, index, duration):
    roll.add.remote(index)
    # Not zeros, whose pages the kernel would share.
    taken = [ray.put(b"x" * plan["stored"]) if plan.get("stored") else None, b"x" * plan.get("memory", 0)]
    hold(duration)
    del taken


@ray.remote
class Actor:
    def live(self, roll, index, duration):
        unit(roll, index, duration)


def follow(start):
    """Starts every unit and reports on them until all have ended. start returns a unit's result, and its actor if any."""
    # On the head, so that it keeps no worker from being idle.
    roll = Roll.options(resources={"node:__internal_head__": 0.001}).remote()
    actors = dict(start(roll, index, seconds(index)) for index in range(count))
    finished = lost = 0
    while actors:
        for result in ray.wait(list(actors), num_returns=len(actors), timeout=0)[0]:
            try:
                ray.get(result)
                finished += 1
            except ray.exceptions.RayError:
                lost += 1
            actor = actors.pop(result)
            if actor is not None:
                ray.kill(actor)
        running = max(0, ray.get(roll.size.remote()) - finished - lost)
        report(min(running, len(actors)), finished, lost)


def tasks():
    task = ray.remote(unit).options(max_retries=plan["retries"], **options())
    follow(lambda *args: (task.remote(*args), None))


def actors():
    def start(*args):
        actor = Actor.options(max_restarts=plan["retries"], max_task_retries=plan["retries"], **options()).remote()
        return actor.live.remote(*args), actor

    follow(start)


def group():
    selectors = {"bundle_label_selector": [plan["selector"]] * len(plan["bundles"])} if plan.get("selector") else {}
    reserved = placement_group(plan["bundles"], strategy=plan["strategy"], **selectors)
    while not reserved.wait(timeout_seconds=60):
        pass
    report(1, 0, 0)
    hold(seconds(0))
    remove_placement_group(reserved)
    report(0, 1, 0)


@ray.remote(num_cpus=0)
class Log:
    """Stands in for a run's storage, which a cluster need not share, and knows when its first worker last spoke."""

    def __init__(self):
        self.starts = self.kept = self.reached = self.lost = self.heard = 0

    def begin(self):
        self.starts += 1
        self.lost += self.reached - self.kept
        self.reached = self.kept
        return self.kept

    def note(self, reached, kept):
        self.reached, self.kept, self.heard = reached, kept, time.monotonic()

    def read(self):
        return self.starts, time.monotonic() - self.heard < 3, self.lost, self.reached - self.kept


def select_nodes(scaling, run):
    if hasattr(scaling, "label_selector"):
        scaling.label_selector = plan["selector"]
        return

    # Ray 2.52 lacks that field, and takes a selector only from this hook.
    from ray.train.v2._internal.execution.callback import ControllerCallback

    class Selector(ControllerCallback):
        def on_controller_start_worker_group(self, **_):
            return plan["selector"]

    run.callbacks = [Selector()]


def train():
    from concurrent.futures import ThreadPoolExecutor

    os.environ["RAY_TRAIN_V2_ENABLED"] = "1"
    import ray.train.collective
    from ray.train.v2.api.data_parallel_trainer import DataParallelTrainer

    log = Log.options(resources={"node:__internal_head__": 0.001}).remote()
    duration, period = seconds(0), plan.get("checkpointEvery")

    def work():
        first = ray.train.get_context().get_world_rank() == 0
        reached = ray.train.collective.broadcast_from_rank_zero(ray.get(log.begin.remote()) if first else None)
        began = time.monotonic() - reached
        while reached < duration:
            time.sleep(min(0.5, duration - reached))
            # As in a step of training, all wait for the slowest.
            reached = ray.train.collective.broadcast_from_rank_zero(time.monotonic() - began)
            if first:
                log.note.remote(reached, reached // period * period if period else 0)

    each = plan["resources"]
    scaling = ray.train.ScalingConfig(
        num_workers=plan["workers"], resources_per_worker=each, use_gpu=each.get("GPU", 0) > 0, placement_strategy=plan["strategy"]
    )
    run = ray.train.RunConfig(failure_config=ray.train.FailureConfig(max_failures=plan["retries"]))
    if plan.get("selector"):
        select_nodes(scaling, run)
    fit = ThreadPoolExecutor().submit(DataParallelTrainer(work, scaling_config=scaling, run_config=run).fit)
    while True:
        over = fit.done()
        starts, running, lost, unkept = ray.get(log.read.remote())
        if over:
            break
        report(int(running), 0, 0, starts, lost)
    failure = fit.exception()
    if failure and not isinstance(failure, ray.train.TrainingFailedError):
        raise failure
    report(0, int(not failure), int(bool(failure)), starts, lost + unkept * bool(failure))


def request():
    request_resources(num_cpus=plan.get("cpus"), bundles=plan.get("bundles"))
    report(0, 1, 0)


ray.init(log_to_driver=False)
{"tasks": tasks, "actors": actors, "placementGroup": group, "train": train, "requestResources": request}[plan["verb"]]()
