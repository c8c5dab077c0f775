# The subcommands that are about no job, in lower case.
version: 1
programs:
  scontrol:
    commands:
      show, ping, version, help, listpids, listjobs, pidinfo, completing, errnumstr, getaddrs: none
      token: read secret slurm/token
      delete: delete system slurm/<1>
      create, reconfigure, reboot, shutdown, takeover, setdebug, power: write system slurm/<sub>
