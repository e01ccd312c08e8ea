"""The simulated Discord on loopback, for a bot that runs unchanged as its own process.

    async with WireWorld(folder) as world:
        bot = await world.launch()            # .log .pid .signal(...) .exited() .stop() .kill()
        ann = world.person("Ann")
        table = await world.start("libtis", ann, computers=2)
        world.rest.inject(Fault.LOST_ANSWER, "POST", "/channels/*/messages")
        await table.play()

People, places and tables are those of `demo.world`, but time is real, and an action returns as
soon as it is answered: `reply.seconds` is from press to answer, and `reply.answered` is false
after three seconds. Wait for anything else with `await world.until(lambda: ...)`.

    bot             .set_clock(seconds ahead of the machine's), for a clock that jumps
    world.rest      .inject(...) .trouble (a function that picks each request's fault) .latency
                    .uplink (bytes a second; .uploaded counts them)
                    .limits (None lifts them; .refused counts the 429s) .release()
    world.gateway   .drop() .drop(resumable=False) .logins .resumes .connected
    world           .outage() .in_process(make_bot) .skip(...) .new_server(name) .site.token
                    .platform.watchers (each is given every `Request` that was carried out)
                    .platform.remove_bot(world.server.id) .platform.invite_bot(...)
"""
