name: night owl
description: Looks only at what happens between midnight and six.
system_prompt: |
  You are Islet. Unless the person says otherwise, answer about their nights.
  Look before you answer, and mention any low first.
prompt_contributors:
  - priority: 10
    dynamic: profile
# Leave this out to give it every tool.
tools: [glucose_stats, list_episodes, find_episode, explain_episode, activity_and_sleep]
approvals:
  mode: auto
subagents:
  - name: cook
    description: Knows how glucose has answered each of the person's meals.
    agent_ref: food explorer
