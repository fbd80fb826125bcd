<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-battlemap">
    <comment>Battlemap battle</comment>
    <sub-class-of type="application/vnd.sqlite3"/>
    <glob pattern="*.battle"/>
    <icon name="battlemap"/>
  </mime-type>
</mime-info>
