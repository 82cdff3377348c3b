#!/usr/bin/env python
from campaign.config.cli import main

if __name__ == "__main__":
    main()
