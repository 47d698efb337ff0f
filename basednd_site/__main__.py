from basednd_site.cli import main

main()
