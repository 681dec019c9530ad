def test_an_event_is_written_moved_and_comes(run, book):
    run("calendar k --date 'March 44 BC' --festivals 'The Ides: 15 March'")
    run(
        "schedule k Comet --on May --text 'It hangs there.' --continues --do",
        "check: 1d20\ndc: 99\nfailure: {tell: Nobody can read it.}",
        "--do",
        "change: {treasury: 900}",
    )
    assert "In May 44 BC (turn 63)" in run("calendar k")
    assert "Comet" not in run("calendar k --player")
    run("schedule k --move comet --turn 61")
    shown = run("show k")
    assert "It is the time of The Ides." in shown
    assert "On your calendar: Comet." in shown
    assert "Nobody can read it." in run("turn k --auto")
    assert "Only the GM." in run("show k --player")
    run("schedule k --cancel comet")
    assert "Nothing is scheduled" in run("calendar k")
