def test_the_gm_reads_the_whole_map_and_the_players_their_part(run):
    run("new kingdom k --example blank")
    run("do k chart hex=C7 terrain=forest explored=yes name=Oak secret=Dryad")
    run("do k chart hex=ZZ999 terrain=desert")
    gms, players = run("map k"), run("map k --player")
    assert all(word in gms for word in ("Oak", "Secret: Dryad", "ZZ999", "desert"))
    assert len(gms.splitlines()) < 20
    assert [word for word in ("Oak", "Dryad", "ZZ999") if word in players] == ["Oak"]
