name: investigator
description: Answers questions about the record, and works out why glucose did what it did.
system_prompt_file: investigator.md
