name: visit preparer
description: Helps you get ready for a clinic visit, with what changed since the last one and questions to bring.
system_prompt_file: visit-preparer.md
prompt_contributors:
  - priority: 10
    dynamic: appointments
  - priority: 20
    dynamic: findings
  - priority: 30
    dynamic: profile
skills: [skills/visits/]
subagents:
  - name: investigator
    description: Works out why one high or low happened, or what keeps causing them.
    agent_ref: investigator
