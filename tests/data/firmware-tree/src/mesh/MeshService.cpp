{
    say("Forwarding to phone");
}
