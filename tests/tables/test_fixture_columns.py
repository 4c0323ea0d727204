from kmeans_kit.exercise_file import load_exercise


def exercise(folder, more=""):
    (folder / "plants.csv").write_text("soil,warmth\ndry,7\nmoist,9\n")
    file = folder / "exercise.toml"
    file.write_text(f'[[fixtures]]\ndata = "plants.csv"\nstart_rows = [1]\n{more}')
    return load_exercise(file)


def test_a_column_of_words_is_left_out_with_a_notice(tmp_path):
    loaded = exercise(tmp_path)
    assert loaded.fixtures[0].points == [[7], [9]]
    (notice,) = loaded.notices()
    assert '"plants" does not use these columns' in notice.say("en")
    assert ": soil." in notice.say("de")


def test_naming_the_columns_ends_the_notice(tmp_path):
    assert exercise(tmp_path, 'columns = ["warmth"]').notices() == ()
