from tools.gallery import main

main()
