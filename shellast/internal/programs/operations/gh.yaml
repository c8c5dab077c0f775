version: 1
programs:
  gh:
    bare: none
    commands:
      help, version, status, search, browse, completion, licenses, agent-task list, agent-task view: none
      auth:
        bare: none
        does: write system gh/auth +global
        commands:
          token: read secret github/token
          status:
            valued: -t
            does: none
            when: {-t --show-token: read secret github/token}
