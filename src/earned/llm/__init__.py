"""Language models. Everything that is sent to one passes through `cascade.Cascade.ask`."""
