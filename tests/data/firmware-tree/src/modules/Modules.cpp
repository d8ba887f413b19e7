{
    routingModule = new RoutingModule();
}
