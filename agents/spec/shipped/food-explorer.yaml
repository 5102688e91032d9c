name: food explorer
description: Looks through your own meals, and how your glucose answered each.
system_prompt_file: food-explorer.md
prompt_contributors:
  - dynamic: profile
skills: [skills/foods/]
step_limit: 8
