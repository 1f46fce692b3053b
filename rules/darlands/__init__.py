"""The combat manoeuvres of Darland's, on the Hero System rules that they build on."""
