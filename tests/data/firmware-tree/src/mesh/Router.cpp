{
    say("Ignore packet on non-standard portnum");
}
