# The courses that Learn lists, in this order. Each is a folder, a Markdown file or a zip
# beside this file, or the URL of one. Add your own, or remove ours.
courses:
  - basics
  - tools
  - resources
  - prompts
  - interaction
  - clients
  - shipping
