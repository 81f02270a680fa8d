from collections import Counter

import pytest

from nimatlas.errors import InputError
from nimatlas.runner.shipped import DEFAULT_CONFIG, config_file
from nimatlas.studies.config import read_config

CLEAN = 'subtraction:\n  games: ["1,3,4"]\n  conventions: [misere]\n'


@pytest.fixture
def read(tmp_path):
    def reader(text):
        (tmp_path / "c.yaml").write_bytes(text.encode())
        return read_config(tmp_path / "c.yaml")

    return reader


def shards(config):
    return {job.shard: job.task.name for jobs in config.jobs().values() for job in jobs}


@pytest.mark.parametrize("name", [DEFAULT_CONFIG, "quick", "deep"])
def test_the_shipped_configs_run_every_study(name):
    assert all(read_config(config_file(name)).jobs().values())


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + CLEAN.replace("\n", "\r\n\r\n"),
        CLEAN.upper(),
        CLEAN.replace('["1,3,4"]', "4 3 1").replace("[misere]", "Misère"),
        CLEAN.replace('"1,3,4"', "{1, 3, 4}"),
        CLEAN.replace('"1,3,4"', '[1, 3, 4], "4;3;1"'),
        CLEAN + "piles:\n",
    ],
)
def test_other_spellings_give_the_same_jobs(read, text):
    assert shards(read(text)) == shards(read(CLEAN))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("subtracton: {}", "unknown key subtracton. Did you mean subtraction?"),
        ("subtraction: {sweeps: [{moves: 3, mx: 9}]}", r"subtraction.sweeps\[1\].mx. Did you mean max?"),
        ("families: {census: {slope: 1}}", "Did you mean slopes?"),
        ("subtraction: {heaps: many}", "subtraction.heaps is 'many': it should be a valid integer"),
        ("subtraction: {heaps: -1}", "greater than or equal to 0"),
        ("subtraction: {games: ['0,1']}", "subtraction.games: The move 0 is not positive"),
        ("subtraction: {games: [1.50]}", "'1.50' is no octal code"),
        ("subtraction: {games: [1,3,4]}", "one game or several"),
        ("subtraction: {games: ['1,n']}", "does not belong in this study"),
        ("subtraction: {conventions: [backwards]}", "'normal' or 'misere'"),
        ("subtraction: {sweeps: [{moves: all, max: 99}]}", "passes the limit"),
        ("subtraction: {sweeps: [{moves: 3}]}", "max is missing"),
        ("piles: {games: [{game: nim, piles: 6, max: 99}]}", "memory limit"),
        ("piles: {games: [a,b -> a-k,b]}", "in quotes"),
        ("piles: {games: [nim, {game: Nim, piles: 3}]}", "listed twice"),
        ("learning: {paper: {strategies: [A, Z]}}", "No strategy is called 'Z'"),
        ("learning: {paper: {strategies: {name: x, policy: clever}}}", "No policy is called 'clever'"),
        ("learning: {paper: {opponents: {lucky: 120}}}", "opponents.lucky: '120' is not a percentage"),
        ("learning: {paper: {readings: {name: x, tie: first}}}", "Did you mean ties"),
        ("learning: {training: {games: {game: nim, starts: '3,4'}, y: [nan]}}", "'nan' is not a percentage"),
        ("learning: {paper: {tests: 1000000}}", "lower tests"),
        ("graphs: {games: none.csv}", "no file"),
        ("piles: {games: 'a -> a+1'}", "not shown to end"),
        ("piles: {games: {game: nim, given: a < 0}}", "No legal position"),
        ("trees: {staircases: 3}\ntrees: {staircases: 4}", "line 2: 'trees' is given twice"),
        ("My games\n" + CLEAN, "line 2"),
        ("- 1,3,4", "should hold keys and values"),
        ("", "asks for nothing"),
        ("subtraction: {games: [077]}", "leading zero"),
        ('subtraction: {games: "\\UFFFFFFFF"}', "not plain YAML"),
        ("subtraction: &own {games: *own}", "recursive"),
        ("atlas: {games: [a,2a,c]}", "in quotes"),
        ("families:\n  games: [n,2n+1,3n+1]", r"line 2, 'n,2n.1,3n.1' could be one game or several"),
        ("families: {games: ['1,n', 2n - 1, 3n]}", "line 1, .* one game or several"),
        ("families: {games: [n..2n, 3n]}", "one game or several"),
        ("subtraction: {games: [1..3, 7..9]}", "one game or several"),
        ("subtraction: {games: [S(2,4,7)]}", "one game or several"),
        ("subtraction:\n  games:\n    1,3,4\n    2,4,7", "line 3, YAML joins these lines"),
        ("subtraction:\n  games:\n  - 1,3\n    - 2,4", "line 3, YAML joins these lines"),
        ("heaps: {games: [kayles, all but 2,3]}", "one game or several"),
        ("atlas: {games: [a+b,2a+b]}", "one game or several"),
        ("piles: {games: {game: nim, given: [a,b > 0]}}", "one condition or several"),
        ("piles: {games: {game: nim, given: [c == max(a,b) or a == 0]}}", "one condition or several"),
        ("conjectures: {game: 1,3,4, formula: x == 0}", "ends the game at the comma before '3'"),
        ("learning: {paper: {game: nim, starts: [3,4,5]}}", "one start or several"),
        ("learning: {paper: {game: chomp, starts: [3,2,1]}}", "one start or several"),
        ("atlas: {games: ['1,n']}", "does not belong in this study"),
        ("atlas: {games: {game: '1,b,c', given: a < 2}}", "may use only: b, c"),
    ],
)
def test_a_bad_config_is_refused_by_cause(read, text, cause):
    with pytest.raises(InputError, match=cause):
        read(text)


def test_a_changed_setting_renames_only_what_depends_on_it(read):
    text = DEFAULT_CONFIG.read_text()
    before, after = shards(read(text)), shards(read(text.replace("heaps: 1000", "heaps: 999", 1)))
    assert Counter(task for shard, task in after.items() if shard not in before) == {
        "game": 4,
        "arguments": 4,
    }


ATLAS = 'atlas:\n  games: ["a,2a+1,3a,c", {game: "1,b,c", given: "c <= 2*b"}]\n'


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + ATLAS.replace("\n", "\r\n\r\n"),
        ATLAS.upper(),
        "# My atlas\n" + ATLAS.replace("a,2a+1,3a,c", "a; 2a+1; 3a; c"),
        "atlas:\n  games:\n  - {a, 2a + 1, 3a, c}\n  - game: {1, b, c}\n    given: c ≤ 2b\n",
        "atlas:\n  games:\n  - [a, 2a + 1, 3a, c]\n  - game: \\{1, b, c\\}\n    given: $c \\le 2b$\n",
    ],
)
def test_the_atlas_as_people_write_it(read, text):
    assert shards(read(text)) == shards(read(ATLAS))


def test_a_set_in_braces_is_a_game_wherever_one_is_named(read):
    text = "conjectures: {game: GAME, formula: x % 4 == 0}\nlearning: {paper: {game: GAME}}"
    assert shards(read(text.replace("GAME", "{1, 2, 3}"))) == shards(read(text.replace("GAME", '"1..3"')))


@pytest.mark.parametrize(
    ("text", "items"),
    [
        ("heaps: {games: LIST}", ["kayles", "0.77", "0.07", "all but 2", "4.3"]),
        ("trees: {games: LIST, staircases: 2}", ["nim", "wythoff", "moore(2)"]),
        ("piles: {games: LIST}", ["a -> a-1", "a -> a-2"]),
        ("piles: {games: {game: nim, given: LIST}}", ["a == b", "c ≤ 1"]),
        ("subtraction: {games: LIST}", ["1..3", "1..4"]),
        ("subtraction: {games: LIST}", ["1 3 4", "2;4;7"]),
        ("families: {games: LIST}", ["n..2n"]),
        ("learning: {paper: {game: '1,2', starts: LIST}}", ["10", "12"]),
        ("learning: {paper: {game: chomp, starts: LIST}}", ["2x3", "3x3"]),
    ],
)
def test_a_real_list_needs_no_quotes(read, text, items):
    unquoted = read(text.replace("LIST", f"[{', '.join(items)}]"))
    assert shards(unquoted) == shards(read(text.replace("LIST", str(items))))


def test_a_list_with_dashes_has_a_game_on_each_line(read):
    assert read("families:\n  games:\n  - n\n  - 2n+1\n  - 1,\n    n").families.games == ["n", "2n+1", "1,n"]


def test_an_unquoted_code_stays_that_game(read):
    assert read("heaps: {games: [0.70, 0.07, .007, 4.0, ·77]}").heaps.games == [
        *("0.7", "0.07", "0.007", "4.0", "0.77")
    ]


def test_an_alias_repeats_a_value(read):
    config = read("subtraction: {games: '1,3', conventions: &own [misere]}\nheaps: {conventions: *own}")
    assert config.heaps.conventions == ["misere"]
