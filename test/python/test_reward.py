import json

import pytest

import movejudge
from movejudge import Judge, MovejudgeError, reward, rewards


def test_tasks_are_seeded_and_have_prompts(tasks):
    assert tasks == movejudge.tasks("dungeon", count=4, difficulty="2..3", seed="test")
    assert [task["difficulty"] for task in tasks] == [2, 2, 3, 3]
    assert all("<answer>" in task["prompt"] for task in tasks)
    assert set(tasks[0]) >= set(movejudge.Task.__annotations__)


def test_excluded_tasks_are_drawn_again(tasks):
    again = movejudge.tasks("dungeon", count=4, difficulty="2..3", seed="test", exclude=tasks[:2])

    unchanged = [new["settings"] == old["settings"] for new, old in zip(again, tasks, strict=True)]
    assert unchanged == [False, False, True, True]


def test_an_unknown_game_is_named():
    with pytest.raises(MovejudgeError, match="dungoen"):
        movejudge.tasks("dungoen")


@pytest.mark.parametrize("game", ["turtle", "minefield", "navigator", "dungeon", "adventure", "jugs"])
def test_each_game_rewards_its_solution(game):
    plugins = "samples/plugins/jugs/game.mjs" if game == "jugs" else []
    [task] = movejudge.tasks(game, seed=0, plugins=plugins)
    with Judge(plugins=plugins) as judge:
        assert judge.reward(f"<answer>{task['solution']}</answer>", task["answer"]) == 1
        assert [judge.reward(reply, task) for reply in ["I give up. \ud83d", "", None, []]] == [0, 0, 0, 0]


def test_a_completion_may_be_text_or_messages(tasks):
    text = f"Größe\u2028{'Let me see. ' * 20_000}\n<answer>{tasks[0]['solution']}</answer>"
    message = {"role": "assistant", "content": text}

    class Model:
        role = "assistant"

        def model_dump(self, mode):
            return message

    forms = [text, message, [{"role": "user", "content": "Go."}, message], [Model()]]
    assert [reward(form, tasks[0]) for form in forms] == [1, 1, 1, 1]
    assert reward([{"role": "user", "content": text}], tasks[0]) == 0


def test_the_keywords_of_verifiers_and_trl(tasks):
    right, answer = tasks[0]["solution"], tasks[0]["answer"]

    assert reward(prompt="", completion=right, answer=answer, state=object(), info={}) == 1
    assert rewards(prompts=["", ""], completions=["No.", right], answer=[answer] * 2, trainer_state=None) == [0, 1]
    assert (reward.__name__, rewards.__name__) == ("reward", "rewards")


def test_analysis_gives_partial_credit(tasks, solution):
    almost = " ".join(solution[:-1])
    with Judge(analyse=True) as judge:
        assert 0 < judge.reward(almost, tasks[0]) < 0.5


def test_a_callers_mistake_is_never_a_reward(tasks):
    task = tasks[0]
    with pytest.raises(ValueError, match="Expected a task"):
        reward(task["answer"], task["solution"])
    for batch_or_response in [[task["solution"]], {"choices": [{"message": {"content": task["solution"]}}]}]:
        with pytest.raises(TypeError, match="chat messages"):
            reward(batch_or_response, task)
    with pytest.raises(ValueError, match="shorter"):
        rewards(["up", "up"], [task])
    with pytest.raises(MovejudgeError, match="settings are invalid"):
        reward("up", json.dumps({"game": "dungeon", "settings": "{}"}))
    with pytest.raises(MovejudgeError, match="MiB"):
        reward("up " * 6_000_000, task)
    assert reward(task["solution"], task) == 1


def test_a_plugins_failure_is_never_a_reward(faulty):
    plugin, level = faulty
    with Judge(plugins=plugin) as judge:
        with pytest.raises(MovejudgeError, match="faulty"):
            judge.reward("<answer>fail</answer>", level)
        assert judge.reward("<answer>wait win</answer>", level) == 1
    with pytest.raises(MovejudgeError, match=r"status 2.*missing\.mjs"):
        Judge(plugins="missing.mjs").reward("win", level)
